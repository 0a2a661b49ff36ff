export { assemble } from "./assemble.ts";
export { drawCover } from "./cover.ts";
export { cutForTranscription } from "./cut.ts";
export { splitForUpload } from "./upload-parts.ts";
