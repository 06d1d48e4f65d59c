#!/usr/bin/env bash
# usage: sbatch --array=1-N [--exclusive] worldbench.sbatch FOLDER [the arguments of `worldbench run`]
# Task I runs shard I of N into FOLDER/shard-I.jsonl, and goes on from there if it is queued again.
# WORLDBENCH names the program, and SHARDS gives N when only some tasks are submitted.
#SBATCH --job-name=worldbench
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?name a folder for the results}
shard=${SLURM_ARRAY_TASK_ID:?submit it with sbatch --array=1-N}
mkdir -p "$folder"

# The numbers in a list such as 0,2-3.
each_of() {
    for range in ${1//,/ }; do
        seq "${range%-*}" "${range#*-}"
    done
}

# worldbench keeps to the CPUs that it is bound to. Some clusters count CPUs out, but bind nothing.
# nproc would not tell, since it also obeys OpenMP's variables.
allocated=${SLURM_CPUS_ON_NODE:?Slurm did not say how many CPUs the job has}
bound=$(taskset -cp $$)
mapfile -t bound_cpus < <(each_of "${bound##* }")
binding=()
if ((${#bound_cpus[@]} > allocated)); then
    ids=$(scontrol -d show job "${SLURM_ARRAY_JOB_ID}_$shard" | grep -oP 'CPU_IDs=\K\S+')
    # Slurm counts CPUs by socket and core, which Linux need not.
    mapfile -t in_order < <(lscpu -p=SOCKET,CORE,CPU | grep -v '^#' |
        sort -t, -n -k1,1 -k2,2 -k3,3 | cut -d, -f3)
    cpus=
    for id in $(each_of "$ids"); do
        cpus+=,${in_order[id]}
    done
    binding=(taskset -c "${cpus#,}")
fi
exec "${binding[@]}" "${WORLDBENCH:-worldbench}" run "${@:2}" \
    --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" --out "$folder/shard-$shard.jsonl" --resume
