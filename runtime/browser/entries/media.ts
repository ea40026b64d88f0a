import { boot } from "../boot.ts";
import { mediaWith } from "../media.ts";

boot(mediaWith());
