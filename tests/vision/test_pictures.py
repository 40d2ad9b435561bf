import io
import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile, ImageOps, PngImagePlugin
from pillow_heif import register_heif_opener

from companion.vision.pictures import (
    DamagedPicture,
    NotAPicture,
    OversizedPicture,
    PictureError,
    decode_picture,
    load_picture,
    load_with_scale,
)
from companion.vision.pictures.formats import FORMATS
from companion.vision.pictures.loading import MOST_BYTES
from companion.web.photos import PHOTO_MEMORY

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


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_picture(kind):
    assert_shows(decode_picture(encoded(Image.fromarray(chart()), kind), "a"), chart())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
@pytest.mark.parametrize(("tag", "quarter_turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_rotation_tag_is_applied_once(kind, tag, quarter_turns):
    exif = Image.Exif()
    exif[ORIENTATION] = tag
    data = encoded(Image.fromarray(np.rot90(chart(), quarter_turns)), kind, exif=exif.tobytes())
    assert_shows(decode_picture(data, "a"), chart())


@pytest.mark.parametrize("tag", range(10))
def test_every_orientation_agrees_with_pillows_own(tag):
    exif = Image.Exif()
    exif[ORIENTATION] = tag
    data = encoded(Image.fromarray(chart()), "PNG", exif=exif.tobytes())
    assert_shows(decode_picture(data, "a"), np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))))


def test_a_large_picture_is_reduced_without_seams():
    image = Image.fromarray(np.random.default_rng(0).integers(0, 255, (131, 5201, 3), dtype=np.uint8))
    assert np.array_equal(decode_picture(encoded(image, "BMP"), "a")[..., ::-1], np.asarray(image.reduce(3)))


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


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP"])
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
        (png_claiming(1, 70_000), OversizedPicture, "the limit is 65535 pixels a side"),
        (encoded(Image.fromarray(chart()), "PNG")[:-40], DamagedPicture, "cut short"),
        (b"BMW owners play on Friday", NotAPicture, "not a picture"),
    ],
    ids=["empty", "text", "large", "huge", "endless", "cut", "like a BMP"],
)
def test_bad_files_are_refused_without_decoding(monkeypatch, data, error, cause):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("the pixels were decoded"))
    with pytest.raises(error, match=cause):
        decode_picture(data, "a")


def test_a_huge_file_is_refused_by_its_length(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate(MOST_BYTES * 2)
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


JPEG_LAYOUTS = [{}, {"progressive": True}, {"restart_marker_blocks": 4}]


def grainy_jpeg(**options) -> bytes:
    grain = np.random.default_rng(0).integers(0, 255, (96, 128, 3), dtype=np.uint8)
    return encoded(Image.fromarray(grain), "JPEG", **options)


@pytest.mark.parametrize("options", JPEG_LAYOUTS, ids=str)
@pytest.mark.parametrize("missing", [1, 2])
def test_a_jpeg_that_lacks_only_its_end_marker_is_whole(options, missing):
    data = grainy_jpeg(**options)
    assert np.array_equal(decode_picture(data[:-missing], "a"), decode_picture(data, "a"))


@pytest.mark.parametrize("options", JPEG_LAYOUTS, ids=str)
@pytest.mark.parametrize("missing", [12, 40, 900])
def test_a_jpeg_that_lacks_pixels_is_refused(options, missing):
    with pytest.raises(DamagedPicture):
        decode_picture(grainy_jpeg(**options)[:-missing], "a")


def test_a_jpeg_that_stops_at_a_restart_marker_is_refused():
    data = grainy_jpeg(restart_marker_blocks=4)
    with pytest.raises(DamagedPicture):
        decode_picture(data[: data.rindex(b"\xff\xd2")], "a")


def jpeg_claiming(width: int, height: int, **options) -> bytes:
    data = encoded(Image.new("RGB", (24, 16)), "JPEG", **options)
    return data.replace(struct.pack(">BHH", 8, 16, 24), struct.pack(">BHH", 8, height, width))


def with_a_scan_for_each_channel(data: bytes) -> bytes:
    start = data.index(b"\xff\xda")
    return data[:start] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + data[start + 14 :]


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: jpeg_claiming(13_000, 9800, progressive=True), id="progressive"),
        pytest.param(lambda: with_a_scan_for_each_channel(jpeg_claiming(8000, 6000)), id="three scans"),
        pytest.param(lambda: png_claiming(8000, 8000), id="grey PNG"),
        pytest.param(lambda: encoded(Image.new("RGBA", (4600, 3500)), "PNG", compress_level=1), id="PNG"),
        pytest.param(lambda: encoded(Image.new("RGB", (2600, 2000)), "WEBP", method=0), id="WebP"),
    ],
)
def test_what_would_fill_a_pis_memory_is_refused_by_its_header(monkeypatch, make):
    data = make()
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("the pixels were decoded"))
    with pytest.raises(OversizedPicture, match=r"about \d+ megapixels for this kind of file: send a smaller"):
        decode_picture(data, "a", most_memory=PHOTO_MEMORY)


def test_a_png_cannot_unpack_endless_notes():
    notes = PngImagePlugin.PngInfo()
    for number in range(5):
        notes.add_text(str(number), "x" * 900_000, zip=True)
    with pytest.raises(DamagedPicture):
        decode_picture(encoded(Image.fromarray(chart()), "PNG", pnginfo=notes), "a")


@pytest.mark.parametrize(
    ("size", "kind", "options"),
    [
        ((4032, 3024), "JPEG", {"progressive": True}),
        ((8160, 6120), "JPEG", {}),
        ((4032, 3024), "PNG", {"compress_level": 1}),
        ((4032, 3024), "HEIF", {"enc_params": {"preset": "ultrafast"}}),
    ],
    ids=["progressive", "50 megapixels", "PNG", "HEIC"],
)
def test_a_phones_photo_of_six_megabytes_fits_a_pis_memory(size, kind, options):
    data = encoded(Image.new("RGB", size, "green"), kind, **options)
    assert decode_picture(data, "a", most_memory=PHOTO_MEMORY - 6_000_000).shape[1] > 2000
