/** An id for a write, so that sending it again never runs it twice. */
export function newId(): string {
  // A page that comes over plain HTTP from another machine has no `crypto.randomUUID`.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
