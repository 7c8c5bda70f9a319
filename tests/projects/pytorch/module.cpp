// torch/extension.h would take minutes to compile, and changes nothing about how nvcc is called.
#include <Python.h>
#include <c10/util/C++17.h>
#include <cuda_runtime_api.h>

extern "C" int nvcc_version();
extern "C" int host_compiler_version();

PyMODINIT_FUNC PyInit_extension() {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "extension"};
  PyObject* module = PyModule_Create(&definition);
  PyModule_AddIntConstant(module, "nvcc", nvcc_version());
  PyModule_AddIntConstant(module, "headers", CUDART_VERSION);
  PyModule_AddIntConstant(module, "gcc", host_compiler_version());
  return module;
}
