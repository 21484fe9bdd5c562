//! Counting the lines of play of a given length, to check a move generator.

use super::Rules;

pub async fn perft<R: Rules>(rules: &mut R, position: R::Position, depth: u32) -> u64 {
    let mut moves = Vec::new();
    // Each position of the current line, and where its untried moves start.
    let mut line: Vec<(R::Position, usize)> = Vec::new();
    let mut arrival = Some(position);
    let (mut nodes, mut count) = (0_u64, 0);
    loop {
        if let Some(position) = arrival.take() {
            nodes += 1;
            if nodes.is_multiple_of(R::PERIOD) {
                rules.progress(nodes, size_of_val(&line[..]) + size_of_val(&moves[..])).await;
            }
            if line.len() == depth as usize {
                count += 1;
            } else if rules.terminal(&position).await.is_none() {
                let first = moves.len();
                rules.moves(&position, &mut moves).await;
                line.push((position, first));
            }
        }
        let Some((position, first)) = line.last() else { return count };
        if moves.len() > *first
            && let Some(mv) = moves.pop()
        {
            arrival = rules.apply(position, &mv).await;
        } else {
            line.pop();
        }
    }
}
