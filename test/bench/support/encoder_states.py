"""Prints the final states that Transformers computes for a sentence: encoder_states.py NAME TEXT"""

import json
import sys

from transformers import AutoModel, AutoTokenizer

name, text = sys.argv[1:]
inputs = AutoTokenizer.from_pretrained(name)(" " + text, return_tensors="pt")
print(json.dumps(AutoModel.from_pretrained(name)(**inputs).last_hidden_state.flatten().tolist()))
