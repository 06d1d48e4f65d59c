/* CMake puts this before every file of the library when it builds the harness.
 *
 * Moving bitrun by 128 bytes changes its time by 4%, even with aligned loops. With each file's code
 * on a page boundary, a change elsewhere moves it by whole pages, as every new process does anyway.
 */
__asm__(".pushsection .text\n.p2align 12\n.popsection");
