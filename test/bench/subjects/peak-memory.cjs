// Preloaded into a measured process. It reports the peak resident size, in kB, on descriptor 3.
process.on("exit", () => require("node:fs").writeSync(3, `${process.resourceUsage().maxRSS}`));
