/* Preloaded into a C, C++ or Rust program, this stops it when its libraries are ready and none of
 * its own code has run. Then it forks a copy for each input. serving.py has the protocol. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 256, KEPT_ERROR = 1 << 14 };

static int channel;
static char words[1 << 14], buffer[1 << 16];
static char *arguments[MOST_WORDS + 1];

static void receive(void *into, int64_t size) {
    for (char *at = into; size > 0;) {
        ssize_t got = read(channel, at, size);
        if (got <= 0) _exit(0);
        at += got, size -= got;
    }
}

static void put(int file, const char *data, int64_t size) {
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written <= 0) _exit(1);
        data += written, size -= written;
    }
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static void make_empty(int file) {
    if (ftruncate(file, 0) || lseek(file, 0, SEEK_SET)) _exit(1);
}

static void receive_input(int64_t size) {
    make_empty(0);
    while (size > 0) {
        int64_t part = least(size, sizeof buffer);
        receive(buffer, part);
        put(0, buffer, part);
        size -= part;
    }
    lseek(0, 0, SEEK_SET);
}

/* After the `filled` bytes that the buffer holds, so that a short reply takes one write. */
static void send_stream(int file, int64_t size, int64_t filled) {
    int64_t at = 0;
    while (filled || at < size) {
        int64_t part = least(size - at, sizeof buffer - filled);
        if (pread(file, buffer + filled, part, at) != part) _exit(1);
        put(channel, buffer, filled + part);
        at += part, filled = 0;
    }
}

static void reply(int status, struct rusage *used) {
    int64_t printed = lseek(1, 0, SEEK_END), said = lseek(2, 0, SEEK_END);
    int64_t header[] = {
        WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
        (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000LL + used->ru_utime.tv_usec +
            used->ru_stime.tv_usec,
        used->ru_maxrss * 1024LL,
        WIFEXITED(status) ? printed : 0,
        least(said, KEPT_ERROR),
    };
    memcpy(buffer, header, sizeof header);
    send_stream(1, header[3], sizeof header);
    send_stream(2, header[4], 0);
    make_empty(1);
    if (said) make_empty(2);
}

/* In the copy. It returns the number of arguments. */
static int prepare(int64_t microseconds, int64_t words_size) {
    struct itimerval limit = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
    int count = 1;
    close(channel);
    setpgid(0, 0);
    setitimer(ITIMER_PROF, &limit, NULL);
    if (words[0] && chdir(words)) _exit(1);
    char *word = words;
    while (*word++) {}
    while (word < words + words_size && count < MOST_WORDS) {
        arguments[count++] = word;
        while (*word++) {}
    }
    return count;
}

/* It returns only in a copy. */
static int serve(void) {
    const char *library = getenv("LD_PRELOAD");
    if (library) unlink(library);
    unsetenv("LD_PRELOAD");
    channel = dup(0);
    for (int stream = 0; stream < 3; stream++) {
        int file = memfd_create("stream", 0);
        if (file < 0 || dup2(file, stream) < 0) _exit(1);
        close(file);
    }
    put(channel, "!", 1);
    for (;;) {
        int64_t request[3];
        int status;
        struct rusage used;
        receive(request, sizeof request);
        if (request[1] > (int64_t)sizeof words) _exit(1);
        receive(words, request[1]);
        receive_input(request[2]);
        pid_t copy = fork();
        if (!copy) return prepare(request[0], request[1]);
        if (copy < 0 || wait4(copy, &status, 0, &used) < 0) _exit(1);
        kill(-copy, SIGKILL);
        reply(status, &used);
    }
}

/* C++ sets up its streams once here, and not in every copy. The copy still flushes them. */
static void prepare_streams(void) {
    void (*begin)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
    void (*end)(void) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitD1Ev");
    if (begin && end) {
        begin(buffer);
        atexit(end);
    }
}

typedef int Start(void *, int, char **, void *, void *, void *, void *);

/* The C library's own runs the program's constructors, and then `main`. It is not given
 * `loader_fini`, which would touch every library at the end of each run, only to unload it. */
int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
    Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
    (void)argc, (void)loader_fini;
    prepare_streams();
    arguments[0] = argv[0];
    int count = serve();
    return start(main, count, arguments, init, fini, NULL, stack_end);
}
