/** The smallest picture and sound that a story can declare. */
export const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';

const WAV = "52494646 26000000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 02000000 8080";
export const SOUND = Buffer.from(WAV.replaceAll(" ", ""), "hex");
