"""Prints how fast SpanMarker predicts every third sentence of a 1k-WFB-g file: span_marker_peer.py ENCODER FILE

The head is untrained, which costs the same arithmetic. It is made to answer "no entity", in SpanMarker's favour.
"""

import contextlib
import json
import sys
import time

with contextlib.redirect_stdout(sys.stderr):
    from span_marker import SpanMarkerModel

    encoder, path = sys.argv[1:]
    with open(path, encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    labels = sorted({label for record in records for mention in record["mentions"] for label in mention["labels"]})
    model = SpanMarkerModel.from_pretrained(encoder, labels=["O", *labels])
    model.classifier.bias.data[model.config.outside_id] = 100
    sentences = [record["tokens"] for record in records[::3]]

    def seconds(batch_size: int, some: list[list[str]]) -> float:
        began = time.perf_counter()
        model.predict(some, batch_size=batch_size)
        return time.perf_counter() - began

    best = min((1, 4, 16), key=lambda size: seconds(size, sentences[:16]))
    speed = len(sentences) / seconds(best, sentences)
print(json.dumps({"predictSentencesPerSecond": speed, "batch": best}))
