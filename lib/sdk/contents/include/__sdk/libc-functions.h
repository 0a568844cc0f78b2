// The C functions that libc++'s headers name, and those that programs name in
// a type, as in std::unique_ptr<FILE, decltype(&fclose)>. Only C++ reads this.
extern "C" {
int *__error(void);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t);
int posix_memalign(void **, size_t, size_t), abs(int), rand(void), atoi(const char *), close(int);
void free(void *);
__attribute__((noreturn)) void abort(void), exit(int);
long labs(long), strtol(const char *, char **, int);
long long llabs(long long), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double strtod(const char *, char **);
div_t div(int, int);
ldiv_t ldiv(long, long);
lldiv_t lldiv(long long, long long);
char *getenv(const char *);

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t), *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
size_t strlen(const char *);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *strerror(int);
char *strchr(const char *, int), *strrchr(const char *, int);
char *strpbrk(const char *, const char *), *strstr(const char *, const char *);

extern FILE *stdin, *stdout, *stderr;
FILE *fopen(const char *, const char *), *fdopen(int, const char *);
int fclose(FILE *), pclose(FILE *), fflush(FILE *), ferror(FILE *), feof(FILE *), fileno(FILE *);
int fseek(FILE *, long, int), fseeko(FILE *, off_t, int), remove(const char *);
int getc(FILE *), ungetc(int, FILE *), fputc(int, FILE *);
int printf(const char *, ...), fprintf(FILE *, const char *, ...), sscanf(const char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, va_list);
long ftell(FILE *);
off_t ftello(FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
void setbuf(FILE *, char *);

time_t time(time_t *);
int nanosleep(const timespec *, timespec *), sched_yield(void);
size_t strftime(char *, size_t, const char *, const tm *);

size_t wcslen(const wchar_t *);
int wmemcmp(const wchar_t *, const wchar_t *, size_t), swprintf(wchar_t *, size_t, const wchar_t *, ...);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *), *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wmemchr(const wchar_t *, wchar_t, size_t);

#define __CLASSIFIER(name) \
  int is##name(int), is##name##_l(int, locale_t), isw##name(wint_t), isw##name##_l(wint_t, locale_t);
__CLASSIFIER(alnum) __CLASSIFIER(alpha) __CLASSIFIER(blank) __CLASSIFIER(cntrl)
__CLASSIFIER(digit) __CLASSIFIER(graph) __CLASSIFIER(lower) __CLASSIFIER(print)
__CLASSIFIER(punct) __CLASSIFIER(space) __CLASSIFIER(upper) __CLASSIFIER(xdigit)
#undef __CLASSIFIER
int isascii(int), tolower(int), toupper(int), tolower_l(int, locale_t), toupper_l(int, locale_t);
int iswctype_l(wint_t, wctype_t, locale_t), wctob_l(wint_t, locale_t), ___mb_cur_max_l(locale_t);
wint_t towlower_l(wint_t, locale_t), towupper_l(wint_t, locale_t), btowc_l(int, locale_t);

locale_t newlocale(int, const char *, locale_t), uselocale(locale_t);
int freelocale(locale_t);
char *setlocale(int, const char *);
lconv *localeconv(void), *localeconv_l(locale_t);
float strtof_l(const char *, char **, locale_t);
double strtod_l(const char *, char **, locale_t);
long double strtold_l(const char *, char **, locale_t);
long long strtoll_l(const char *, char **, int, locale_t);
unsigned long long strtoull_l(const char *, char **, int, locale_t);
int snprintf_l(char *, size_t, locale_t, const char *, ...), asprintf_l(char **, locale_t, const char *, ...);
int sscanf_l(const char *, locale_t, const char *, ...);
nl_catd catopen(const char *, int);
char *catgets(nl_catd, int, int, const char *);
int catclose(nl_catd);

int pthread_mutexattr_init(pthread_mutexattr_t *), pthread_mutexattr_destroy(pthread_mutexattr_t *);
int pthread_mutexattr_settype(pthread_mutexattr_t *, int);
int pthread_mutex_init(pthread_mutex_t *, const pthread_mutexattr_t *), pthread_mutex_destroy(pthread_mutex_t *);
int pthread_mutex_lock(pthread_mutex_t *), pthread_mutex_trylock(pthread_mutex_t *);
int pthread_mutex_unlock(pthread_mutex_t *), pthread_once(pthread_once_t *, void (*)(void));
int pthread_cond_signal(pthread_cond_t *), pthread_cond_broadcast(pthread_cond_t *);
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *), pthread_cond_destroy(pthread_cond_t *);
int pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *, const timespec *);
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int pthread_join(pthread_t, void **), pthread_detach(pthread_t), pthread_equal(pthread_t, pthread_t);
int pthread_key_create(pthread_key_t *, void (*)(void *)), pthread_setspecific(pthread_key_t, const void *);
void *pthread_getspecific(pthread_key_t);
pthread_t pthread_self(void);

#define __UNARY(name) double name(double); float name##f(float);
#define __BINARY(name) double name(double, double); float name##f(float, float);
__UNARY(acos) __UNARY(asin) __UNARY(atan) __UNARY(cos) __UNARY(sin) __UNARY(tan) __UNARY(cosh)
__UNARY(sinh) __UNARY(tanh) __UNARY(exp) __UNARY(exp2) __UNARY(log) __UNARY(log2) __UNARY(log10)
__UNARY(sqrt) __UNARY(cbrt) __UNARY(fabs) __UNARY(ceil) __UNARY(floor) __UNARY(round) __UNARY(trunc)
__UNARY(lgamma) __BINARY(atan2) __BINARY(pow) __BINARY(fmod) __BINARY(fmin) __BINARY(fmax) __BINARY(hypot)
long double atan2l(long double, long double);
#undef __UNARY
#undef __BINARY
}
