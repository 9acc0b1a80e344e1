"""Loads each of the tarball's models through the wheel, with each of its providers."""

from pathlib import Path

import onnxruntime  # type: ignore[import-not-found]

patterns = ["onnxruntime/smoke/*.onnx", "models/*/model.onnx", "models/*/model.ort"]
models = [model for pattern in patterns for model in Path("share").glob(pattern)]
providers = onnxruntime.get_available_providers()
for model in models:
    for provider in providers:
        # It falls back to its own kernels if a provider fails.
        session = onnxruntime.InferenceSession(model, providers=[provider])
        assert session.get_providers()[0] == provider, f"{provider} cannot load {model}"
print(f"{len(models)} models load with {' and '.join(providers)}")
