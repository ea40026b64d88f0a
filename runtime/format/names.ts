/** Names ignore letter case. Going by way of upper case also folds `ß` and a final `ς`. */
export function fold(name: string): string {
  return (/[^ -~]/.test(name) ? name.toUpperCase() : name).toLowerCase();
}
