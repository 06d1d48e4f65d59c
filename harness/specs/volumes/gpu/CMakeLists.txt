wb_gpu_kernel(volumes)
