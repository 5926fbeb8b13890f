"""Writes a tiny random checkpoint of each supported encoder family, and the outputs that Transformers computes for it.

    python test/support/write_encoder_references.py test/fixtures/encoders
"""

import json
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForMaskedLM

TEXTS = ["Mice sleep.", "Ada met Bo in Oslo, twice.", "The 12 ships left."]
BERT_SIZES = {"num_hidden_layers": 2, "hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 12}
SIZES = {
    "bert": BERT_SIZES,
    "distilbert": {"n_layers": 2, "dim": 8, "n_heads": 2, "hidden_dim": 12},
    "roberta": {**BERT_SIZES, "type_vocab_size": 1, "layer_norm_eps": 1e-5},
}


def create_wordpiece_tokenizer() -> Tokenizer:
    characters = sorted(set("".join(TEXTS).lower()) - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "ship", *characters, *(f"##{c}" for c in characters)]
    tokenizer = Tokenizer(models.WordPiece({token: index for index, token in enumerate(tokens)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.add_special_tokens(tokens[:5])
    return tokenizer


def create_byte_level_tokenizer() -> Tokenizer:
    merges = [("Ġ", "s"), ("h", "e"), ("c", "e")]
    characters = sorted(set("".join(TEXTS).replace(" ", "Ġ")))
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *characters, *map("".join, merges)]
    tokenizer = Tokenizer(models.BPE({token: index for index, token in enumerate(tokens)}, merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.add_special_tokens(tokens[:5])
    return tokenizer


def write_reference(model_type: str, directory: Path) -> None:
    torch.manual_seed(0)
    tokenizer = create_byte_level_tokenizer() if model_type == "roberta" else create_wordpiece_tokenizer()
    sizes = {**SIZES[model_type], "vocab_size": tokenizer.get_vocab_size(), "max_position_embeddings": 66}
    model = AutoModelForMaskedLM.from_config(AutoConfig.for_model(model_type, **sizes)).eval()
    with torch.no_grad():
        # The default initialization has zero biases and unit gains, which would hide a tensor that is misnamed.
        for parameter in model.parameters():
            parameter.add_(0.3 * torch.randn_like(parameter))
        references = []
        for text in TEXTS:
            token_ids = tokenizer.encode(f" {text}").ids
            states = model.base_model(torch.tensor([token_ids])).last_hidden_state.flatten().tolist()
            references.append({"text": text, "tokenIds": token_ids, "states": [round(value, 6) for value in states]})
    model.save_pretrained(directory)
    tokenizer.save(str(directory / "tokenizer.json"), pretty=False)
    (directory / "references.json").write_text(json.dumps(references))


for family in SIZES:
    write_reference(family, Path(sys.argv[1]) / family)
