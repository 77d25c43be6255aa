// Loaded when a camera is first opened.
import decodeQR from "qr/decode.js";

/** Returns the text of the QR code in `image`, an ImageData, or "" if it has no readable code. */
export function decodeImage(image) {
  try {
    return decodeQR(image);
  } catch {
    // The library throws for every frame without a code, and Pyodide is slow to convert an exception.
    return "";
  }
}
