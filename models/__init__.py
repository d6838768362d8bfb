"""The ONNX files and the one wrapper that runs them."""
