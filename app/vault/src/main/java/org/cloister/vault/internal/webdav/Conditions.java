package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.servlet.http.HttpServletRequest;
import org.cloister.vault.internal.webdav.Share.Item;
import org.jspecify.annotations.Nullable;

/** A request's {@code If} (RFC 4918, 10.4) and HTTP's own conditions, judged by what its user sees. */
final class Conditions {
    /** Each can cost a look into the vault. */
    private static final int MAX_TERMS = 64;

    private static final Pattern LIST = Pattern.compile("\\s*+(?:<([^>]++)>\\s*+)?\\(([^)]++)\\)\\s*+");
    private static final Pattern TERM = Pattern.compile("(?i)\\s*+(Not)?\\s*+(?:<([^>]++)>|\\[([^]]++)])\\s*+");

    /** A lock's token or an entity tag. */
    private record Term(boolean isNegated, boolean isToken, String value) {}

    /** Holds if all its terms hold for its path. */
    private record Clause(String path, List<Term> terms) {}

    private final HttpServletRequest request;
    private final List<Clause> clauses = new ArrayList<>();

    Conditions(HttpServletRequest request, String path) throws Refusal {
        this.request = request;
        String header = request.getHeader("If");
        String about = path;
        for (Matcher list : matches(LIST, header == null ? "" : header)) {
            about = list.group(1) == null ? about : Urls.pathOf(list.group(1), request);
            List<Term> terms = new ArrayList<>();
            for (Matcher term : matches(TERM, list.group(2))) {
                boolean isToken = term.group(2) != null;
                terms.add(new Term(term.group(1) != null, isToken, term.group(isToken ? 2 : 3)));
            }
            clauses.add(new Clause(about, terms));
        }
        if (terms().count() > MAX_TERMS) {
            throw new Refusal(SC_BAD_REQUEST, "An If header has at most " + MAX_TERMS + " conditions.");
        }
    }

    /** The tokens that the client has shown. */
    Set<String> tokens() {
        return terms().filter(Term::isToken).map(Term::value).collect(Collectors.toSet());
    }

    /** Refuses unless the {@code If} header is absent or has a clause that holds. */
    void checkIf(Share share, Locks locks) throws IOException {
        for (Clause clause : clauses) {
            if (holds(clause, share, locks)) {
                return;
            }
        }
        if (!clauses.isEmpty()) {
            throw new Refusal(SC_PRECONDITION_FAILED, "The If header is not met.");
        }
    }

    /** By {@code If-Match}, or else by {@code If-Unmodified-Since}. */
    void checkUnchanged(Optional<Item> present) throws Refusal {
        String wanted = request.getHeader("If-Match");
        if (wanted != null && !names(wanted, present)) {
            throw new Refusal(SC_PRECONDITION_FAILED, "If-Match is not met: that is not the present version.");
        } else if (wanted == null && present.filter(this::isNewerThanAllowed).isPresent()) {
            throw new Refusal(SC_PRECONDITION_FAILED, "If-Unmodified-Since is not met: it has changed since.");
        }
    }

    /** Whether {@code If-None-Match} names what is there. */
    boolean isKnown(Optional<Item> present) {
        String known = request.getHeader("If-None-Match");
        return known != null && names(known.replace("W/\"", "\""), present);
    }

    private boolean isNewerThanAllowed(Item item) {
        long since = request.getDateHeader("If-Unmodified-Since");
        return since >= 0 && item.modified().getEpochSecond() > since / 1000;
    }

    private Stream<Term> terms() {
        return clauses.stream().flatMap(clause -> clause.terms().stream());
    }

    private static boolean holds(Clause clause, Share share, Locks locks) throws IOException {
        String path = clause.path();
        for (Term term : clause.terms()) {
            boolean matches = term.isToken()
                    ? locks.own(share, term.value())
                            .filter(lock -> bearsOn(lock, path))
                            .isPresent()
                    : term.value().equals(tagOf(share.find(path)));
            if (matches == term.isNegated()) {
                return false;
            }
        }
        return true;
    }

    /** Clients show the locks of a path's folder and of what is in it as if they were its own, as RFC 2518 had them. */
    private static boolean bearsOn(Lock lock, String path) {
        return lock.covers(Urls.parentOf(path))
                || lock.covers(path)
                || Urls.isAtOrBelow(lock.root().path(), path);
    }

    private static boolean names(String header, Optional<Item> present) {
        String tag = tagOf(present);
        return present.isPresent()
                && Stream.of(header.split(",", -1))
                        .map(String::strip)
                        .anyMatch(one -> one.equals("*") || one.equals(tag));
    }

    private static @Nullable String tagOf(Optional<Item> item) {
        return item.map(Item::entityTag).orElse(null);
    }

    /** Refuses text that is not wholly made of the pattern. */
    private static List<Matcher> matches(Pattern pattern, String text) throws Refusal {
        List<Matcher> all = new ArrayList<>();
        for (int at = 0; at < text.length(); at = all.getLast().end()) {
            all.add(pattern.matcher(text).region(at, text.length()));
            if (!all.getLast().lookingAt()) {
                throw new Refusal(SC_BAD_REQUEST, "The If header is malformed.");
            }
        }
        return all;
    }
}
