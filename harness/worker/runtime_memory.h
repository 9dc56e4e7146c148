/* Counts the memory that OpenMP's runtime takes for itself, so that its leaks are not blamed on a
 * kernel. */
#pragma once

/* Only the first call does anything. The count lasts as long as the process. */
void start_counting_runtime(void);

/* The bytes that the runtime has allocated since then, less those that it has freed. It stays 0 if
 * no such runtime is loaded, or if other code allocates through it. */
long long runtime_bytes(void);
