import { z } from "zod";

const fileSchema = z.object({
  type: z.enum(["animation", "photo", "document", "video", "audio", "voice", "sticker", "video_note"]),
  fileId: z.string(),
  /** Of a document. */
  name: z.string().optional(),
});

/** One file, or the first of several that were sent together. */
const mediaSchema = fileSchema.extend({
  albumId: z.string().optional(),
  others: z.array(fileSchema).optional(),
});

/** A message that a reminder or a note carries along. */
export const attachmentSchema = z.object({
  messageId: z.number().int(),
  text: z.string(),
  media: mediaSchema.optional(),
});

export const MEDIA_TYPES = mediaSchema.shape.type.options;

export type MediaFile = z.infer<typeof fileSchema>;
export type Media = z.infer<typeof mediaSchema>;
export type Attachment = z.infer<typeof attachmentSchema>;

export const isAlbum = (media: Media | undefined): boolean => Boolean(media?.albumId ?? media?.others);
