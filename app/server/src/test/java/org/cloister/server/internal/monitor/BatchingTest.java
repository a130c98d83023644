package org.cloister.server.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Id;
import org.junit.jupiter.api.Test;

class BatchingTest {
    @Test
    void eachPathLeadsToTheRootFromItsOwnNonceAndPlaceAlone() {
        for (int size = 1; size <= 33; size++) {
            List<Id> nonces = Stream.generate(Id::random).limit(size).toList();
            NonceTree tree = new NonceTree(nonces);
            Optional<Id> root = Optional.of(tree.root());
            for (int index = 0; index < size; index++) {
                NonceTree.Path path = tree.pathOf(index);
                Id nonce = nonces.get(index);
                List<Id> longer = new ArrayList<>(path.siblings());
                longer.add(nonce);

                assertThat(path.rootOver(nonce)).isEqualTo(root);
                assertThat(path.siblings()).hasSizeLessThanOrEqualTo(32 - Integer.numberOfLeadingZeros(size - 1));
                assertThat(path.rootOver(Id.random())).isNotEqualTo(root);
                assertThat(new NonceTree.Path(index + 1, size, path.siblings()).rootOver(nonce))
                        .isNotEqualTo(root);
                assertThat(new NonceTree.Path(index, size, longer).rootOver(nonce))
                        .isEmpty();
            }
        }
        assertThat(new NonceTree.Path(0, 0, List.of()).rootOver(Id.random())).isEmpty();
        assertThat(new NonceTree.Path(0, Integer.MAX_VALUE, List.of()).rootOver(Id.random()))
                .isEmpty();
    }

    @Test
    void thoseWhoComeDuringAStepShareTheNextUpToTheLimits() throws Exception {
        Semaphore begun = new Semaphore(0);
        Semaphore finish = new Semaphore(0);
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        Batcher.Step<Integer, Integer> negate = questions -> {
            sizes.add(questions.size());
            begun.release();
            finish.acquireUninterruptibly();
            return questions.stream().map(question -> -question).toList();
        };
        try (Batcher<Integer, Integer> batcher = new Batcher<>(negate, 150, 200)) {
            List<FutureTask<Integer>> answers = new ArrayList<>(List.of(waiting(batcher, 0)));
            begun.acquire();
            for (int question = 1; question <= 200; question++) {
                answers.add(waiting(batcher, question));
            }
            assertThatIOException().isThrownBy(() -> batcher.ask(201)).withMessageContaining("too busy");

            finish.release(3);
            for (int question = 0; question <= 200; question++) {
                assertThat(answers.get(question).get()).isEqualTo(-question);
            }
            assertThat(sizes).containsExactly(1, 150, 50);
        }
    }

    @Test
    void aFailedStepFailsItsOwnBatchAlone() throws IOException {
        try (Batcher<Integer, Integer> batcher = new Batcher<>(questions -> List.of(6 / questions.getFirst()), 1, 1)) {
            assertThatIOException().isThrownBy(() -> batcher.ask(0));
            assertThat(batcher.ask(2)).isEqualTo(3);
        }
    }

    /** Returns once the question is in the queue. */
    private static FutureTask<Integer> waiting(Batcher<Integer, Integer> batcher, int question) {
        FutureTask<Integer> answer = new FutureTask<>(() -> batcher.ask(question));
        Thread thread = Thread.ofPlatform().daemon().start(answer);
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        return answer;
    }
}
