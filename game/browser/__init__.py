"""The only package that uses browser APIs: input events, the DOM, canvas, storage, audio and speech."""
