wb_gpu_kernel(portals)
