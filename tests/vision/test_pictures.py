import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from referee.errors import InputError
from vision.pictures import decode_picture, encode_jpeg, load_picture, save_picture, shrunk

QUARTERS = np.array([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (220, 220, 220)]], np.uint8)
RGB = QUARTERS.repeat(24, axis=0).repeat(40, axis=1)
BGR = RGB[..., ::-1]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def on_its_side(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(Image.fromarray(np.rot90(RGB)), kind, exif=exif)


def assert_like(picture, wanted):
    assert picture.shape == wanted.shape and picture.dtype == np.uint8
    assert np.abs(picture.astype(int) - wanted).mean() < 6


AS_PEOPLE_HAVE_THEM = {
    "turned jpeg": lambda: on_its_side("JPEG"),
    "turned jpeg with a trailer": lambda: on_its_side("JPEG") + b"a phone's motion photo",
    "turned png": lambda: on_its_side("PNG"),
    "turned webp": lambda: on_its_side("WEBP"),
    "progressive": lambda: saved(Image.fromarray(RGB), "JPEG", progressive=True),
    "cmyk": lambda: saved(Image.fromarray(RGB).convert("CMYK"), "JPEG"),
    "16-bit": lambda: cv2.imencode(".png", BGR.astype(np.uint16) * 257)[1].tobytes(),
    "opaque alpha": lambda: saved(Image.fromarray(RGB).convert("RGBA"), "PNG"),
    "palette": lambda: saved(Image.fromarray(RGB).quantize(4), "PNG"),
    "tiff": lambda: saved(Image.fromarray(RGB), "TIFF"),
}


@pytest.mark.parametrize("kind", AS_PEOPLE_HAVE_THEM)
def test_a_photo_is_the_same_whatever_its_format_and_name(kind, tmp_path):
    path = tmp_path / "Zażółć gęślą.GIF"
    path.write_bytes(AS_PEOPLE_HAVE_THEM[kind]())
    assert_like(load_picture(path), BGR)


@pytest.mark.parametrize(("suffix", "scale"), [(".jpg", np.uint8(1)), (".png", np.uint16(257))])
def test_grey_keeps_its_levels(suffix, scale):
    grey = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)
    assert_like(decode_picture(cv2.imencode(suffix, grey * scale)[1].tobytes(), "grey"), np.dstack([grey] * 3))


def test_what_is_hidden_under_transparency_stays_hidden():
    assert decode_picture(saved(Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "PNG"), "clear").min() == 255


def test_heic_is_read_with_the_extra():
    heif = pytest.importorskip("pillow_heif", reason="the heic extra is not installed")
    file = io.BytesIO()
    heif.from_pillow(Image.fromarray(RGB)).save(file, quality=95)
    assert_like(decode_picture(file.getvalue(), "photo"), BGR)


def test_heic_without_the_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="--extra heic"):
        decode_picture(b"\0\0\0\x18ftypheic" + bytes(40), "photo")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"", "empty"), (b"hello", "not a picture"), (encode_jpeg(BGR)[:-150], "cut short")],
    ids=["missing", "empty", "text", "cut"],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(content, cause, tmp_path):
    path = tmp_path / "board.jpg"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"board.jpg .*{cause}"):
        load_picture(path)


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_a_tiny_file_that_claims_a_huge_picture_is_refused_unread(side):
    png = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(InputError, match="megapixels"):
        decode_picture(bytes(png), "bomb")


@given(st.sampled_from(sorted(AS_PEOPLE_HAVE_THEM)), st.integers(0, 700), st.binary(min_size=1, max_size=3))
def test_a_damaged_photo_gives_a_picture_or_a_message(kind, at, junk):
    content = bytearray(AS_PEOPLE_HAVE_THEM[kind]())
    content[at : at + len(junk)] = junk
    try:
        picture = decode_picture(bytes(content), "photo")
    except InputError as error:
        assert str(error).startswith("photo ")
    else:
        assert picture.dtype == np.uint8 and picture.shape[2] == 3


def test_a_saved_picture_loads_again(tmp_path):
    save_picture(tmp_path / "żółw.png", shrunk(BGR, 40))
    assert_like(load_picture(tmp_path / "żółw.png"), BGR[::2, ::2])
    with pytest.raises(InputError, match="cannot be written"):
        save_picture(tmp_path / "nowhere" / "a.png", BGR)


def test_an_avif_is_read_or_else_the_library_is_blamed_and_not_the_file(tmp_path, monkeypatch):
    Image.new("RGB", (32, 16), "white").save(tmp_path / "photo.avif")
    assert load_picture(tmp_path / "photo.avif").shape == (16, 32, 3)
    monkeypatch.setattr("PIL.features.check_module", lambda _name: False)
    with pytest.raises(InputError, match="Pillow cannot read"):
        load_picture(tmp_path / "photo.avif")
