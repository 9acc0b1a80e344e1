"""Loads each of the tarball's models through the wheel, with each of its providers."""

from pathlib import Path

import onnxruntime  # type: ignore[import-not-found]

share = Path("share")
# A trimmed runtime comes with .ort files, and loads no others.
models = list(share.glob("models/*/model.ort"))
models = models or [*share.glob("onnxruntime/smoke/*.onnx"), *share.glob("models/*/model.onnx")]
providers = onnxruntime.get_available_providers()
for model in models:
    for provider in providers:
        # It falls back to its own kernels if a provider fails.
        session = onnxruntime.InferenceSession(model, providers=[provider])
        assert session.get_providers()[0] == provider, f"{provider} cannot load {model}"
print(f"{len(models)} models load with {' and '.join(providers)}")
