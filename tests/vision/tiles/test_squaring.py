import numpy as np

from simulator.laying import Pose
from simulator.view import View
from vision.tiles.detect.squaring import squared

VIEW = View((1280, 720), 70, 35, 20)


def test_an_edge_taken_from_the_print_is_put_back_and_a_tile_out_of_line_is_left_there():
    poses = [Pose(x, y) for x in range(4) for y in range(3)] + [Pose(4, 0.2)]
    true = np.array([np.roll(VIEW.to_pixels(pose.corners()), i, 0) for i, pose in enumerate(poses)], np.float32)
    seen = true.copy()
    seen[4, :2] += 0.25 * (true[4, [3, 2]] - true[4, :2])
    assert np.abs(seen - true).max() > 12
    assert np.abs(squared(seen) - true).max() < 4
