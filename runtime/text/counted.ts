/** "1 scene", or "10,000 scenes". */
export function counted(count: number, noun: string): string {
  return `${`${count}`.replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
