"""What every network here is trained with."""

from collections.abc import Iterable, Mapping

import torch

from tutor_core.resources.graph import Floats

Tensors = dict[str, torch.Tensor]


def layer(name: str, inputs: int, outputs: int) -> Tensors:
    return {name: torch.randn(inputs, outputs) / inputs**0.5, f"{name}_bias": torch.zeros(outputs)}


def descend(
    tensors: Iterable[torch.Tensor], losses: Iterable[torch.Tensor], steps: int, rate: float, decay: float = 0
) -> None:
    """AdamW, at a rate that falls to nothing. Each loss must be worked out only when it is asked for."""
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in tensors], rate, weight_decay=decay, fused=True)
    for step, loss in zip(range(steps), losses, strict=False):
        optimiser.param_groups[0]["lr"] = rate * (1 - step / steps)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()


def exported(tensors: Mapping[str, torch.Tensor]) -> dict[str, Floats]:
    return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}
