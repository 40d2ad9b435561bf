"""Small videos and animations."""

import struct

import cv2
from PIL import Image


def write_video(path, pictures, rate=10, codec="mp4v"):
    writer = None
    for picture in pictures:
        writer = writer or cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*codec), rate, picture.shape[1::-1]
        )
        writer.write(picture)
    writer.release()
    return path


def write_animation(path, pictures, seconds):
    """``seconds`` has each picture's time on the screen. The name's ending decides the format."""
    first, *rest = (Image.fromarray(picture[..., ::-1]) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=[round(1000 * each) for each in seconds])
    return path


def tag_as_portrait(path):
    """As a phone does: the pixels stay, and the track's matrix says to turn them a quarter clockwise."""
    data = bytearray(path.read_bytes())
    matrix = data.rindex(b"tkhd") + 44
    data[matrix : matrix + 36] = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    path.write_bytes(data)
