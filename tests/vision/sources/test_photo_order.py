"""Folders as phones save them."""

import pytest
from PIL import ExifTags, Image

from vision.sources.opening import open_footage

TAG = ExifTags.Base


def played(folder, photos):
    """`photos` gives each name its time of capture, if any. The names come back as their photos are played."""
    for number, (name, taken) in enumerate(photos.items()):
        exif = Image.Exif()
        tags = (TAG.DateTimeOriginal, TAG.SubsecTimeOriginal, TAG.OffsetTimeOriginal)
        exif.get_ifd(ExifTags.IFD.Exif).update(zip(tags, taken.split("|") if taken else (), strict=False))
        Image.new("RGB", (32, 32), (30 * number,) * 3).save(folder / name, exif=exif.tobytes())
    return [[*photos][round(frame.picture.mean() / 30)] for frame in open_footage(folder, photo_a_turn=True).frames()]


def at(time):
    return f"2026:10:25 {time}"


@pytest.mark.parametrize(
    "photos",
    [
        {"IMG_7312.JPG": at("19:00:00"), "DSC_0001.JPG": at("19:01:00"), "IMG_7313.JPG": at("19:02:00")},
        {"b.jpg": at("19:00:00|25"), "a.jpg": at("19:00:00|5")},
        {"b.jpg": at("02:59:00||+02:00"), "a.jpg": at("02:01:00||+01:00")},
        {"b.jpg": at("19:00:00||+02:00"), "a.jpg": at("19:01:00")},
        {"c.jpg": at("19:00:00"), "d.png": None, "a.jpg": at("19:01:00"), "b.jpg": "0000:00:00 00:00:00"},
        {"IMG_9998.JPG": None, "IMG_9999.JPG": None, "IMG_0001.JPG": None, "IMG_0002.JPG": None},
        {"IMG_9999.JPG": at("19:00:00"), "IMG_0001.JPG": at("19:00:00")},
        {"IMG_0007.JPG": None, "IMG_E0008.JPG": None, "IMG_0009.JPG": None},
        {"0001.jpg": None, "0999.jpg": None, "6000.jpg": None},
    ],
    ids=["two phones", "a second", "summer time", "one zone", "undated", "wrap", "dated wrap", "edited", "no wrap"],
)
def test_photos_are_played_in_the_order_in_which_they_were_taken(tmp_path, photos):
    assert played(tmp_path, photos) == [*photos]


def test_every_format_of_a_phone_tells_its_time(tmp_path):
    pytest.importorskip("pillow_heif").register_heif_opener()
    names = ["e.heic", "d.avif", "c.webp", "b.png", "a.jpg"]
    assert played(tmp_path, {name: at(f"19:0{minute}:00") for minute, name in enumerate(names)}) == names


@pytest.mark.parametrize("taken", [None, at("19:00:00")])
def test_an_edited_copy_beside_its_original_is_no_turn(tmp_path, taken):
    names = ["IMG_0008.JPG", "IMG_0009.JPG", "IMG_E0008.JPG", "IMG_0009-edited.jpg"]
    assert played(tmp_path, dict.fromkeys(names, taken)) == names[:2]
