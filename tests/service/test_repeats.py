import logging

from depthcount.service import repeats


def test_a_message_passes_a_few_times_a_period(monkeypatch):
    monkeypatch.setattr(repeats, "monotonic", lambda: 0)
    repeat_filter = repeats.RepeatFilter()

    def passes(message):
        return repeat_filter.filter(logging.makeLogRecord({"msg": message}))

    assert [passes("lost") for _ in range(5)] == [True, True, True, False, False]
    assert passes("found")
    monkeypatch.setattr(repeats, "monotonic", lambda: repeats.PERIOD + 1)
    assert passes("lost")


def test_a_flood_of_different_messages_is_not_kept():
    repeat_filter = repeats.RepeatFilter()
    for number in range(3 * repeats.MOST_MESSAGES):
        assert repeat_filter.filter(logging.makeLogRecord({"msg": str(number)}))
    assert len(repeat_filter._counts) <= repeats.MOST_MESSAGES


def test_the_last_line_that_passes_says_so():
    repeat_filter = repeats.RepeatFilter()
    records = [logging.makeLogRecord({"msg": "%s", "args": ("100% lost",)}) for _ in range(5)]
    passed = [record.getMessage() for record in records if repeat_filter.filter(record)]
    assert passed == ["100% lost", "100% lost", f"100% lost {repeats.MUTED}"]
