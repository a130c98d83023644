package org.cloister.e2e.docs;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What differs between a page and a run of it: codes and keys, ports, times and the home folder. */
final class StandIns {
    private static final String CODE = "\\b[0-9A-Z]{4,5}(?:-[0-9A-Z]{4,5}){4,}\\b";
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d";
    private static final Pattern PORT = Pattern.compile("(?<=127\\.0\\.0\\.1:|port=|--webdav )[1-9]\\d+");
    private static final Pattern VARYING = Pattern.compile(CODE + "|" + TIME + "|…| +");

    private final Path home;
    private final Map<String, String> codes = new HashMap<>();
    private final Map<Integer, Integer> ports = new HashMap<>();

    StandIns(Path home) {
        this.home = home;
    }

    /** A page's text with this run's values. A port that it names becomes one that is free. */
    String real(String text) {
        String withCodes =
                Pattern.compile(CODE).matcher(text).replaceAll(code -> codes.getOrDefault(code.group(), code.group()));
        return PORT.matcher(withCodes)
                .replaceAll(port -> String.valueOf(realPort(Integer.parseInt(port.group()))))
                .replaceAll("/home/[a-z]+", Matcher.quoteReplacement(home.toString()));
    }

    Optional<Integer> firstPortIn(String command) {
        return PORT.matcher(command).results().findFirst().map(port -> realPort(Integer.parseInt(port.group())));
    }

    /** Whether a page shows this output. If so, each new code in it stands for the real one from now on. */
    boolean match(String shown, String printed) {
        List<String> unknown = new ArrayList<>();
        String[] parts = VARYING.splitWithDelimiters(real(shown), -1);
        Matcher matcher = Pattern.compile(
                        Stream.of(parts).map(part -> patternOf(part, unknown)).collect(joining()), Pattern.DOTALL)
                .matcher(printed);
        if (!matcher.matches()) {
            return false;
        }
        for (int i = 0; i < unknown.size(); i++) {
            codes.putIfAbsent(unknown.get(i), matcher.group(i + 1));
        }
        return true;
    }

    private String patternOf(String part, List<String> unknown) {
        if (part.matches(CODE) && !codes.containsValue(part)) {
            unknown.add(part);
            return "(" + CODE + ")";
        } else if (part.matches(TIME)) {
            return TIME;
        } else if (part.matches(" +")) {
            return " +";
        }
        return part.equals("…") ? ".*" : Pattern.quote(part);
    }

    /** Neighbours stay neighbours, as a software TPM's two ports must. */
    private int realPort(int shown) {
        while (!ports.containsKey(shown)) {
            // Below those that the kernel hands out.
            int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
            if (isFree(port) && isFree(port + 1)) {
                ports.put(shown, port);
                ports.put(shown + 1, port + 1);
            }
        }
        return ports.get(shown);
    }

    private static boolean isFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
