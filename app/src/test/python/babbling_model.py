"""Writes a one-layer model that babbles, for llama-server: babbling_model.py FILE

Only whole words can be sampled. So each token is one chunk of a stream, and
no answer ends before its limit.
"""

import string
import sys

import gguf
import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 128
HEADS = 2
CONTROLS = ["<unk>", "<s>", "</s>"]
BYTES = [f"<0x{value:02X}>" for value in range(256)]
WORDS = [f"\N{LOWER ONE EIGHTH BLOCK}{letter}a" for letter in string.ascii_lowercase]


def describe(model: gguf.GGUFWriter) -> None:
    model.add_block_count(1)
    model.add_context_length(2048)
    model.add_embedding_length(DIMENSIONS)
    model.add_feed_forward_length(DIMENSIONS)
    model.add_head_count(HEADS)
    model.add_layer_norm_rms_eps(1e-6)
    kinds = (
        dict.fromkeys(CONTROLS, gguf.TokenType.CONTROL)
        | dict.fromkeys(BYTES, gguf.TokenType.BYTE)
        | dict.fromkeys(WORDS, gguf.TokenType.NORMAL)
    )
    model.add_tokenizer_model("llama")
    model.add_token_list(list(kinds))
    model.add_token_types(list(kinds.values()))
    model.add_chat_template("{% for turn in messages %}{{ turn.content }}{% endfor %}")


def tensors() -> dict[str, NDArray[np.float32]]:
    """The layer adds nothing, and the output gives every word the same high score."""
    embedding = np.ones((len(CONTROLS + BYTES + WORDS), DIMENSIONS), np.float32)
    scores = np.zeros_like(embedding)
    scores[-len(WORDS) :] = 1
    found: dict[str, NDArray[np.float32]] = {"token_embd": embedding, "output": scores}
    for norm in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        found[norm] = np.ones(DIMENSIONS, np.float32)
    matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_up", "ffn_gate", "ffn_down"]
    for matrix in matrices:
        found[f"blk.0.{matrix}"] = np.zeros((DIMENSIONS, DIMENSIONS), np.float32)
    return found


def main(path: str) -> None:
    model = gguf.GGUFWriter(path, "llama")
    describe(model)
    for name, values in tensors().items():
        model.add_tensor(f"{name}.weight", values)
    model.write_header_to_file()
    model.write_kv_data_to_file()
    model.write_tensors_to_file()
    model.close()


if __name__ == "__main__":
    main(sys.argv[1])
