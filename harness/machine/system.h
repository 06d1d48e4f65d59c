/* What Linux says about this process and the machine, in /proc and /sys. */
#ifndef HARNESS_MACHINE_SYSTEM_H
#define HARNESS_MACHINE_SYSTEM_H

#include "support/json.h"

/* A small file without the white space around it; empty if it cannot be read. */
char *system_text(const char *path);
char *system_text_in(const char *folder, const char *name);

/* The CPUs' worth of time that the cgroup allows, or 0 if there is no limit. */
double system_cpu_quota(void);

/* The bytes that a run may take, and what limits them. */
double system_memory_left(const char **limit);

/* The private memory that this process has touched and still holds. */
size_t system_touched_bytes(void);

/* Adds the CPU that each thread last ran on to a sorted array of distinct numbers. */
void system_note_thread_cpus(json_t *cpus);

/* Adds a number to a sorted array unless it is there. */
void add_to_sorted_set(json_t *set, json_int_t number);

#endif
