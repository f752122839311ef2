from types import ModuleType

from semantic_kernel import Kernel
from semantic_kernel.connectors.ai.function_calling_utils import (
    kernel_function_metadata_to_function_call_format as convert,
)

from tests.sdk.readers import from_spec, instances, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    kernel = only(instances(module, Kernel))
    return from_spec(convert(only(kernel.get_full_list_of_function_metadata())))
