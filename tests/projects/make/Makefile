# Finds its toolkit in one of the ways that real makefiles do, and links with g++.
ifeq ($(FIND),which)
  CUDA_DIR := $(dir $(shell which nvcc))..
else ifeq ($(FIND),realpath)
  CUDA_DIR := $(dir $(realpath $(shell which nvcc)))..
else ifeq ($(FIND),variable)
  CUDA_PATH ?= /usr/local/cuda
  CUDA_DIR := $(CUDA_PATH)
else
  CUDA_DIR = /usr/local/cuda-8.0
endif

app: main.o kernel.o
	$(CXX) $^ -L$(CUDA_DIR)/lib64 -lcudart -o $@

main.o: main.cpp
	$(CXX) -I$(CUDA_DIR)/include -c $<

kernel.o: kernel.cu
	$(CUDA_DIR)/bin/nvcc -arch=sm_30 -c $<
