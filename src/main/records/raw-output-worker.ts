export { writeRawOutput as default } from "./raw-output-files.ts";
