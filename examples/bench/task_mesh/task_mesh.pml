/* Tasks between planners and specialists; the same state graph as task_mesh.thread.hcl.
 * Size: spin -DP=6 -DS=6 -DT=3 -DL=2 -a task_mesh.pml   (P and S from 1 to 6, T and L from 1 to 4)
 *
 * One short holds a task, and one byte names the task of an update. The queue
 * is an array, because the invariant looks inside it.
 */
#ifndef P
#define P 2
#endif
#ifndef S
#define S 2
#endif
#ifndef T
#define T 2
#endif
#ifndef L
#define L 2
#endif
#if P > 6 || S > 6 || T > 4 || L > 4
#error "P and S are at most 6, and T and L at most 4"
#endif

/* Phase, bits 0 to 2. */
#define IDLE           0
#define SUBMITTED      1
#define WORKING        2
#define INPUT_REQUIRED 3
#define AUTH_REQUIRED  4
#define COMPLETED      5
#define FAILED         6
/* Grant, bits 3 and 4; zero is none. */
#define READ           8
#define WRITE          16
/* Artifact, bits 5 and 6; zero is none. */
#define TEXT_ARTIFACT  32
#define FILE_ARTIFACT  64
/* History, from bit 7: a leading one, then a bit for each part. */
#define TEXT_PART      0
#define FILE_PART      1

short tasks[P * S];
byte updates[L]; /* zero at and past queued */
unsigned queued : 3;
unsigned opened : 3;

#define PHASE(i)     (tasks[i] & 7)
#define GRANT(i)     (tasks[i] & 24)
#define HISTORY(i)   (tasks[i] >> 7)
#define MOVE(i, a, b) tasks[i] = tasks[i] ^ (a ^ b)
#define ANNOUNCE(i)  updates[queued] = i; queued++

#define SAY(i, part) \
  :: d_step { opened < L && tasks[i] == IDLE -> tasks[i] = ((2 | part) << 7) | SUBMITTED; opened++ } \
  :: d_step { PHASE(i) == INPUT_REQUIRED -> tasks[i] = ((2 * HISTORY(i) | part) << 7) | GRANT(i) | WORKING }
#define AUTHORIZE(i, scope) \
  :: d_step { PHASE(i) == AUTH_REQUIRED -> MOVE(i, AUTH_REQUIRED, (WORKING | scope)) }
#define TASK(i) \
  SAY(i, TEXT_PART) SAY(i, FILE_PART) AUTHORIZE(i, READ) AUTHORIZE(i, WRITE) \
  :: d_step { PHASE(i) == SUBMITTED -> MOVE(i, SUBMITTED, WORKING) } \
  :: d_step { PHASE(i) == WORKING && HISTORY(i) < (1 << T) -> MOVE(i, WORKING, INPUT_REQUIRED) } \
  :: d_step { PHASE(i) == WORKING && !GRANT(i) -> MOVE(i, WORKING, AUTH_REQUIRED) } \
  :: d_step { PHASE(i) == AUTH_REQUIRED -> tasks[i] = FAILED; ANNOUNCE(i) } \
  :: d_step { PHASE(i) == WORKING -> tasks[i] = COMPLETED | (GRANT(i) == WRITE -> FILE_ARTIFACT : TEXT_ARTIFACT); ANNOUNCE(i) }

/* EACH(F) is F(i) for every task. */
#define ROW1(F, p) F(p * S)
#define ROW2(F, p) ROW1(F, p) F(p * S + 1)
#define ROW3(F, p) ROW2(F, p) F(p * S + 2)
#define ROW4(F, p) ROW3(F, p) F(p * S + 3)
#define ROW5(F, p) ROW4(F, p) F(p * S + 4)
#define ROW6(F, p) ROW5(F, p) F(p * S + 5)
#define ROWS1(R, F) R(F, 0)
#define ROWS2(R, F) ROWS1(R, F) R(F, 1)
#define ROWS3(R, F) ROWS2(R, F) R(F, 2)
#define ROWS4(R, F) ROWS3(R, F) R(F, 3)
#define ROWS5(R, F) ROWS4(R, F) R(F, 4)
#define ROWS6(R, F) ROWS5(R, F) R(F, 5)
#define PASTE(p, s, F) ROWS##p(ROW##s, F)
#define GRID(p, s, F)  PASTE(p, s, F)
#define EACH(F)        GRID(P, S, F)

/* Working and input_required differ only in the lowest bit. */
#define GRANT_IN_USE(i) (!GRANT(i) || (tasks[i] & 6) == WORKING) &&
#define GRANTS_END_WITH_TASKS (EACH(GRANT_IN_USE) true)
#define FINAL(k) (k >= L || k >= queued || PHASE(updates[k % L]) >= COMPLETED)
#define UPDATES_ARE_FINAL (FINAL(0) && FINAL(1) && FINAL(2) && FINAL(3))

active proctype system() {
end:
  do
  :: d_step { !(GRANTS_END_WITH_TASKS && UPDATES_ARE_FINAL) -> assert(false) }
  :: d_step {
       queued > 0 -> tasks[updates[0]] = IDLE; opened--; queued--;
#if L > 1
       updates[0] = updates[1];
#endif
#if L > 2
       updates[1] = updates[2];
#endif
#if L > 3
       updates[2] = updates[3];
#endif
       updates[L - 1] = 0
     }
  EACH(TASK)
  od
}
