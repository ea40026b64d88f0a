// Stands for fflate in the built command. fflate fills large tables as it loads, which only a story with pictures needs.
for (const name of ["zlibSync", "Unzlib"]) {
  Object.defineProperty(exports, name, { enumerable: true, get: () => require("fflate/browser")[name] });
}
