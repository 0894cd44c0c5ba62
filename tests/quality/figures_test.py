"""The rule that quality.py applies. It needs no scans."""
import unittest

from figures import FIGURES, is_worse, sound_runs, summarise


class Rule(unittest.TestCase):
    def test_noise_is_four_deviations_and_a_step(self) -> None:
        self.assertEqual(summarise([{"triangles": count} for count in (90, 100, 110)]), {"triangles": (100, 41)})

    def test_a_verdict_is_recorded_at_its_worst(self) -> None:
        runs = [{"place": True, "misleads": False}, {"place": False, "misleads": True}]
        self.assertEqual(summarise(runs), {"place": (False, 0), "misleads": (True, 0)})

    def test_a_run_that_lost_a_figure_is_not_noise(self) -> None:
        good = {"offset_cm": 1, "leak": 1}
        self.assertEqual(sound_runs([good, {"offset_cm": None, "leak": 90}, {}, good]), [good, good])

    def test_only_a_loss_beyond_the_noise_is_worse(self) -> None:
        for name, measured, worse in (("leak", 1.3, False), ("leak", 1.31, True), ("leak", 0, False),
                                      ("walkable_m2", 0.7, False), ("walkable_m2", 0.69, True), ("walkable_m2", 9, False)):
            self.assertEqual(is_worse(FIGURES[name], measured, 1, 0.3), worse, (name, measured))

    def test_a_lost_verdict_or_figure_is_worse(self) -> None:
        self.assertTrue(is_worse(FIGURES["first_try"], False, True, 0))
        self.assertTrue(is_worse(FIGURES["offset_cm"], None, 1, 0.3))
        self.assertFalse(is_worse(FIGURES["offset_cm"], 1, None, 0))


if __name__ == "__main__":
    unittest.main()
