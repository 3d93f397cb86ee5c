"""The `--model` option of the commands that segment."""

from enum import StrEnum
from typing import Annotated

import typer

from depthcount.config import Config
from depthcount.config.schema import Segmentation


class Model(StrEnum):
    DEPTH = "depth"
    FUSION = "fusion"


ModelOption = Annotated[Model | None, typer.Option(help="Overrides segmentation.model.")]


def with_model(config: Config, model: Model | None) -> Config:
    if model is None:
        return config
    return config.model_copy(update={"segmentation": Segmentation(model=model.value)})
