import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Runs a program on one input after another in the same JVM. serving.py has the protocol.
 *
 * <p>Its arguments are the folder of the program's classes, and its main class. A run has no
 * memory or CPU time of its own to measure, so it is held only to the heap and to the clock.
 */
public final class Resident {
    public static void main(String[] program) throws IOException, InterruptedException {
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream replies = System.out;
        replies.write('!');
        while (true) {
            replies.flush();
            ByteBuffer header = ByteBuffer.wrap(read(requests, 24)).order(ByteOrder.LITTLE_ENDIAN);
            String[] words = new String(read(requests, header.getLong(8)), "UTF-8").split("\0", -1);
            String[] arguments = Arrays.copyOfRange(words, 1, words.length - 1);
            byte[] input = read(requests, header.getLong(16));
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            System.setOut(new PrintStream(output, true));
            System.setErr(new PrintStream(new ByteArrayOutputStream()));
            long started = System.nanoTime();
            boolean ended = run(program[0], program[1], arguments);
            ByteBuffer reply = ByteBuffer.allocate(40).order(ByteOrder.LITTLE_ENDIAN);
            reply.putLong(ended ? 0 : 1).putLong((System.nanoTime() - started) / 1000);
            reply.putLong(0).putLong(output.size()).putLong(0);
            replies.write(reply.array());
            output.writeTo(replies);
        }
    }

    private static byte[] read(DataInputStream from, long size) throws IOException {
        byte[] bytes = new byte[(int) size];
        from.readFully(bytes);
        return bytes;
    }

    /** Whether it ended well. A new class loader gives the program new static fields. */
    private static boolean run(String folder, String main, String[] arguments)
            throws IOException, InterruptedException {
        URL[] classes = {new File(folder).toURI().toURL()};
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(classes, library)) {
            ProgramThreads threads = new ProgramThreads();
            new Thread(threads, () -> callMain(loader, main, arguments)).start();
            threads.awaitAll();
            return !threads.failed;
        }
    }

    private static void callMain(ClassLoader loader, String name, String[] arguments) {
        try {
            Method main = loader.loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Programs often do their work in a second thread, to get a larger stack. */
    private static final class ProgramThreads extends ThreadGroup {
        volatile boolean failed;

        ProgramThreads() {
            super("main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            failed = true;
        }

        void awaitAll() throws InterruptedException {
            Thread[] running = new Thread[1];
            while (enumerate(running) > 0) {
                running[0].join();
            }
        }
    }
}
