"""Finds a model's files: in the folder that the user names, else in the hub's cache, else by downloading them."""

import os
from pathlib import Path

FOLDER_SETTING = "TUTORLOOP_MODELS"


class ModelUnavailable(Exception):
    pass


def model_file(model: str, name: str) -> Path:
    """`model` is a huggingface.co id. A file that has been downloaded once is never looked for online again."""
    if folder := os.environ.get(FOLDER_SETTING):
        file = Path(folder, model, name)
        if not file.is_file():
            raise ModelUnavailable(f"{FOLDER_SETTING} is set, but {file} is missing. It comes from {_page(model)}.")
        return file
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(model, name)
    try:
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # The hub's client raises a different family for each transport and version.
        raise ModelUnavailable(
            f"The language model {model} could not be downloaded ({type(error).__name__}). Check the network and run "
            f"this again. Or fetch {name} from {_page(model)} elsewhere, save it as FOLDER/{model}/{name}, and set "
            f"{FOLDER_SETTING} to FOLDER."
        ) from error


def _page(model: str) -> str:
    return f"https://huggingface.co/{model}"
