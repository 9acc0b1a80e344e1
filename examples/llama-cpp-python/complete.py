"""Continues a sentence with the likeliest token, eight times.

usage: complete.py MODEL
"""

import itertools
import sys

from llama_cpp import Llama

model = Llama(sys.argv[1], n_ctx=64, n_threads=1, verbose=False)
prompt = model.tokenize(b"The capital of France is")
tokens = list(itertools.islice(model.generate(prompt, temp=0), 8))
print("tokens", tokens, model.detokenize(tokens))
