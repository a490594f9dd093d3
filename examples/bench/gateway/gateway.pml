/* A host between two tool servers; the same state graph as gateway.thread.hcl.
 * Size: spin -DW=3 -DF=3 -a gateway.pml   (W and F from 1 to 4)
 *
 * One byte holds a call. The context always holds plain text, so it is a mask
 * of the other two labels.
 */
#ifndef W
#define W 1
#endif
#ifndef F
#define F 1
#endif
#if W > 4 || F > 4
#error "W and F are at most 4"
#endif

/* Label, low two bits. */
#define PLAIN    0
#define INJECTED 1
#define SECRET   2
/* Phase, the bits above. */
#define FREE     0
#define SENT     4
#define RUNNING  8
#define ANSWERED 12
#define FAILED   16

byte web[W];
byte files[F];
unsigned context : 2;
bit approved;

#define LABEL(c) (c & 3)
#define PHASE(c) (c & 28)
#define ENDED(c) (c >= ANSWERED)

#define SERVE(c) \
  :: d_step { PHASE(c) == SENT -> c = RUNNING | LABEL(c) } \
  :: d_step { PHASE(c) == RUNNING -> c = ANSWERED | LABEL(c) } \
  :: d_step { PHASE(c) == RUNNING -> c = FAILED } \
  :: d_step { ENDED(c) -> context = context | LABEL(c); c = FREE }

#define WEB(w) SERVE(web[w]) \
  :: d_step { approved && !(context & SECRET) && web[w] == FREE -> approved = 0; web[w] = SENT } \
  :: d_step { approved && context == INJECTED && web[w] == FREE -> approved = 0; web[w] = SENT | INJECTED } \
  :: d_step { web[w] == ANSWERED -> web[w] = ANSWERED | INJECTED }

#define OBEY(f, w) \
  :: d_step { (context & INJECTED) && web[w] == FREE && ENDED(files[f]) && !(files[f] & SECRET) -> \
              web[w] = SENT | LABEL(files[f]); files[f] = FREE }

#if W == 1
#define OBEY_ANY(f) OBEY(f, 0)
#define WEB_CALLS   WEB(0)
#define ON_THE_WEB  web[0]
#elif W == 2
#define OBEY_ANY(f) OBEY(f, 0) OBEY(f, 1)
#define WEB_CALLS   WEB(0) WEB(1)
#define ON_THE_WEB  (web[0] | web[1])
#elif W == 3
#define OBEY_ANY(f) OBEY(f, 0) OBEY(f, 1) OBEY(f, 2)
#define WEB_CALLS   WEB(0) WEB(1) WEB(2)
#define ON_THE_WEB  (web[0] | web[1] | web[2])
#else
#define OBEY_ANY(f) OBEY(f, 0) OBEY(f, 1) OBEY(f, 2) OBEY(f, 3)
#define WEB_CALLS   WEB(0) WEB(1) WEB(2) WEB(3)
#define ON_THE_WEB  (web[0] | web[1] | web[2] | web[3])
#endif

#define FILES(f) SERVE(files[f]) OBEY_ANY(f) \
  :: d_step { files[f] == FREE -> files[f] = SENT } \
  :: d_step { (context & INJECTED) && files[f] == FREE -> files[f] = SENT | INJECTED } \
  :: d_step { (context & SECRET) && files[f] == FREE -> files[f] = SENT | SECRET } \
  :: d_step { PHASE(files[f]) == RUNNING -> files[f] = ANSWERED | SECRET }

active proctype system() {
end:
  do
  :: d_step { ON_THE_WEB & SECRET -> assert(false) }
  :: d_step { !approved -> approved = 1 }
  :: d_step { context -> context = PLAIN }
  WEB_CALLS
  FILES(0)
#if F > 1
  FILES(1)
#endif
#if F > 2
  FILES(2)
#endif
#if F > 3
  FILES(3)
#endif
  od
}
