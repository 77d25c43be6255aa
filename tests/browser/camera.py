"""Chromium's fake camera, which plays a video file in a loop."""

from tests.browser.browsers import launch_chromium
from tests.browser.site.support import load_game
from tests.support.hand_in import rasterize_code

WIDTH, HEIGHT = 1280, 720
FRAMES_PER_CODE = 6
GREY = b"\x80"
RECORD_TRACKS = """if (navigator.mediaDevices) {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (constraints) => {
        const stream = await open(constraints);
        window.track = stream.getVideoTracks()[0];
        return stream;
    };
}"""


def launch_with_camera(playwright, video_path):
    """Chromium opens `video_path` each time that a page starts the camera."""
    return launch_chromium(
        playwright,
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={video_path}",
    )


def open_url(context, url):
    """Return a new page, in which `window.track` is the camera's latest video track."""
    page = context.new_page()
    page.add_init_script(RECORD_TRACKS)
    load_game(page, url)
    return page


def write_video(path, markups):
    """Write a Y4M video at 5 frames a second, showing the QR code in each of `markups` in turn."""
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F5:1 Ip A1:1 C420jpeg\n".encode())
        for markup in markups:
            size, pixels = rasterize_code(markup, scale=5)
            rows = (pixels[start : start + size].center(WIDTH, GREY) for start in range(0, size * size, size))
            luma = (GREY * WIDTH * ((HEIGHT - size) // 2) + b"".join(rows)).ljust(WIDTH * HEIGHT, GREY)
            file.write((b"FRAME\n" + luma + GREY * (WIDTH * HEIGHT // 2)) * FRAMES_PER_CODE)


def get_code_markup(page):
    return page.get_by_test_id("qr-code").evaluate("code => code.outerHTML")
