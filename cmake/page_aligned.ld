/* Starts the code of each file of the library on a page, in programs that time it.
 *
 * Moving bitrun by 128 bytes changes its time by 4%, even with aligned loops. This way a change
 * elsewhere moves it by whole pages, as every new process does anyway. */
SECTIONS {
  .text.kernels : SUBALIGN(4096) { *libworldbench.a:*(.text) }
} INSERT AFTER .text;
