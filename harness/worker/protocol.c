/* Sends and receives whole messages on the socket between `gridpath` and a worker. */
#include "protocol.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

bool send_bytes(int channel, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(channel, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool receive_bytes(int channel, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(channel, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}
