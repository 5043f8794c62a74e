export default function Import(): null {
  return null;
}
