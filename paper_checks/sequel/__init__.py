"""The direct route, which is not in the paper. Its proofs are model-written and unrefereed: docs/direct-route.md."""
