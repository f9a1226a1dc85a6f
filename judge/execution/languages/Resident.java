import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/**
 * Runs one program after another in the same JVM, for screening.
 *
 * <p>Each request is a line with NUL between its fields: the input file, the output file, the
 * folder of the classes, the main class, and its arguments. Each reply is one byte, the exit
 * status. One more comes first, to say that the JVM is ready.
 */
public final class Resident {
    public static void main(String[] none) throws IOException, InterruptedException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        int status = 0;
        while (true) {
            replies.write(status);
            replies.flush();
            String request = requests.readLine();
            if (request == null) {
                return;
            }
            status = run(request.split("\0")) ? 0 : 1;
        }
    }

    /** A new class loader gives the program new static fields. */
    private static boolean run(String[] fields) throws IOException, InterruptedException {
        URL[] classes = {new File(fields[2]).toURI().toURL()};
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        try (InputStream input = new FileInputStream(fields[0]);
                OutputStream output = new FileOutputStream(fields[1]);
                URLClassLoader loader = new URLClassLoader(classes, library)) {
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output), true));
            System.setErr(new PrintStream(new FileOutputStream("/dev/null")));
            ProgramThreads threads = new ProgramThreads();
            String[] arguments = Arrays.copyOfRange(fields, 4, fields.length);
            new Thread(threads, () -> callMain(loader, fields[3], arguments)).start();
            threads.awaitAll();
            System.err.close();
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
