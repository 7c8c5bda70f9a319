# References in several files and in a library, bound from CUDA, C and C++ source.
CUDA_HOME ?= /usr/local/cuda
NVCC ?= nvcc
STRICT = -Wall -Wextra -Werror
COMPILE = $(NVCC) $(NVCCFLAGS) -Xcompiler "$(STRICT) -Wno-deprecated-declarations -fPIC"
HOST = $(STRICT) -Wno-deprecated-declarations -I$(CUDA_HOME)/include

app: main.o part.o from_c.o from_cxx.o libplugin.so
	$(NVCC) $(NVCCFLAGS) -cudart shared $(filter %.o,$^) -Xlinker -export-dynamic -o $@

libplugin.so: plugin.cu
	$(COMPILE) -cudart shared -shared $< -o $@

%.o: %.cu
	$(COMPILE) -c $<

%.o: %.c
	$(CC) $(HOST) -std=gnu89 -c $<

%.o: %.cpp
	$(CXX) $(HOST) -std=c++03 -c $<
