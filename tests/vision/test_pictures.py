import io
import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFile
from pillow_heif import register_heif_opener

from companion.vision import pictures
from companion.vision.pictures import (
    DamagedPicture,
    NotAPicture,
    OversizedPicture,
    PictureError,
    decode_picture,
    load_picture,
    load_with_scale,
)

register_heif_opener()
ORIENTATION = 0x0112


def chart() -> np.ndarray:
    """RGB, with no symmetry, so that a turn, a mirror or swapped colours all show."""
    rgb = np.full((96, 128, 3), 120, np.uint8)
    rgb[:48, :32] = (220, 30, 30)
    rgb[64:, 64:] = (20, 60, 200)
    return rgb


def encoded(image: Image.Image, kind: str, **options) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_shows(picture: np.ndarray, rgb: np.ndarray) -> None:
    assert picture.dtype == np.uint8
    assert picture.shape == rgb.shape
    assert np.abs(picture[..., ::-1].astype(int) - rgb).mean() < 4


@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_every_format_gives_the_same_picture(kind):
    assert_shows(decode_picture(encoded(Image.fromarray(chart()), kind), "a"), chart())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize(("tag", "quarter_turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_rotation_tag_is_applied_once(kind, tag, quarter_turns):
    exif = Image.Exif()
    exif[ORIENTATION] = tag
    data = encoded(Image.fromarray(np.rot90(chart(), quarter_turns)), kind, exif=exif.tobytes())
    assert_shows(decode_picture(data, "a"), chart())


def test_cmyk_is_converted():
    assert_shows(decode_picture(encoded(Image.fromarray(chart()).convert("CMYK"), "JPEG"), "a"), chart())


@pytest.mark.parametrize(("dtype", "factor"), [(np.uint8, 1), (np.uint16, 257), (np.uint16, 4)])
def test_grey_of_8_16_or_10_bits_keeps_its_levels(dtype, factor):
    grey = chart()[..., 0]
    data = encoded(Image.fromarray(grey.astype(dtype) * factor), "PNG")
    assert_shows(decode_picture(data, "a"), np.dstack([grey] * 3))


def test_colours_under_transparent_pixels_stay_hidden():
    rgba, expected = np.dstack([chart(), np.full((96, 128), 255, np.uint8)]), chart()
    rgba[:48, :, 3], expected[:48] = 0, 255
    assert_shows(decode_picture(encoded(Image.fromarray(rgba), "PNG"), "a"), expected)


def test_fifty_megapixels_are_reduced_and_the_reduction_is_told(tmp_path):
    Image.new("L", (8160, 6120), 90).save(tmp_path / "big.jpg")
    loaded = load_with_scale(tmp_path / "big.jpg")
    assert loaded.picture.shape == (1530, 2040, 3)
    assert loaded.reduction == 4


@pytest.mark.parametrize(
    "name", ["WÜRFEL 骰子.JPG", "no-ending", os.fsdecode(b"caf\xe9.jpg"), "really-jpeg.png"]
)
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(encoded(Image.fromarray(chart()), "JPEG"))
    assert_shows(load_picture(tmp_path / name), chart())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "BMP"])
@pytest.mark.parametrize("share", [0.05, 0.6, 0.95])
def test_a_cut_file_is_refused(kind, share):
    grain = np.random.default_rng(0).integers(0, 255, (96, 128, 3), dtype=np.uint8)
    data = encoded(Image.fromarray(grain), kind)
    with pytest.raises(DamagedPicture, match=r"^a: .*cut short"):
        decode_picture(data[: int(len(data) * share)], "a")


def png_claiming(width: int, height: int) -> bytes:
    data = encoded(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"", NotAPicture, "empty"),
        (b"throw 1 2 3\n", NotAPicture, "not a picture"),
        (png_claiming(12_000, 12_000), OversizedPicture, "12000 x 12000 pixels; the limit is 65 megapixels"),
        (png_claiming(90_000, 90_000), OversizedPicture, "the limit is 65 megapixels"),
        (encoded(Image.fromarray(chart()), "JPEG")[:-40], DamagedPicture, "cut short"),
    ],
    ids=["empty", "text", "large", "huge", "cut"],
)
def test_bad_files_are_refused_without_decoding(monkeypatch, data, error, cause):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("the pixels were decoded"))
    with pytest.raises(error, match=cause):
        decode_picture(data, "a")


def test_a_huge_file_is_refused_by_its_length(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate(pictures.MOST_BYTES * 2)
    with pytest.raises(OversizedPicture, match="200 MB; the limit is 100 MB"):
        load_picture(tmp_path / "film.jpg")


def test_what_is_not_a_file_is_named_on_one_line(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(NotAPicture, match="pipe, not a picture"):
        load_picture(tmp_path / "pipe")
    with pytest.raises(NotAPicture, match="a folder"):
        load_picture(tmp_path)
    with pytest.raises(PictureError, match=r"two\\nlines.jpg: no such file"):
        load_picture(tmp_path / "two\nlines.jpg")


def test_a_lower_limit_spares_a_jpeg_which_is_reduced_while_it_is_decoded():
    picture = np.zeros((1000, 2000, 3), np.uint8)
    png, jpeg = (cv2.imencode(suffix, picture)[1].tobytes() for suffix in (".png", ".jpg"))
    assert decode_picture(jpeg, "roll", 1_000_000).shape == picture.shape
    with pytest.raises(OversizedPicture, match="2000 x 1000"):
        decode_picture(png, "roll", 1_000_000)
