# A project as written in 2014. It builds unedited with:
#   nvcc-shim run --legacy --mount /usr/local/cuda -- make

CUDA_DIR = /usr/local/cuda

CC = gcc
CXX = g++
NVCC = $(CUDA_DIR)/bin/nvcc
CFLAGS = -O2 -std=gnu89 -Wall -Wextra -I$(CUDA_DIR)/include
CXXFLAGS = -O2 -Wall -Wextra -I$(CUDA_DIR)/include
NVCCFLAGS = -O2 -arch=sm_20

OBJECTS = main.o versions.o saxpy.o

app: $(OBJECTS)
	$(CC) -o $@ $(OBJECTS) -L$(CUDA_DIR)/lib64 -lcudart

%.o: %.c app.h
	$(CC) $(CFLAGS) -c $< -o $@

%.o: %.cpp app.h
	$(CXX) $(CXXFLAGS) -c $< -o $@

%.o: %.cu app.h
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

clean:
	rm -f app $(OBJECTS)

.PHONY: clean
