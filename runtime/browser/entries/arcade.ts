import { mountLevel } from "../../arcade/canvas/index.ts";
import { boot } from "../boot.ts";
import { mediaWith } from "../media.ts";

boot(mediaWith(mountLevel));
