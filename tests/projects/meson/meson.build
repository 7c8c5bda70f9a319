project('app', 'cpp', 'cuda')

cuda = dependency('cuda', version: '>=11', modules: ['cudart'])
executable('app', 'main.cpp', 'kernel.cu', cuda_args: ['-arch=sm_30'], dependencies: cuda)
