import { z } from "zod";

const mediaSchema = z.object({
  type: z.enum(["animation", "photo", "document", "video", "audio", "voice", "sticker", "video_note"]),
  fileId: z.string(),
});

/** A message that a reminder or a note carries along. */
export const attachmentSchema = z.object({
  messageId: z.number().int(),
  text: z.string(),
  media: mediaSchema.optional(),
});

export const MEDIA_TYPES = mediaSchema.shape.type.options;

export type Media = z.infer<typeof mediaSchema>;
export type Attachment = z.infer<typeof attachmentSchema>;
