// At each @end Clang checks every ancestor's ivars against all of that
// ancestor's own ancestors, so a deep hierarchy takes cubic time. It finds
// nothing that it did not find at each @interface, so for that moment the
// chain is cut short. With that a hierarchy 10,000 deep takes 1.3 s; where it
// cannot be done, as when fix compiles bodies, 1,000 levels take 30 s.

#ifndef OBJCLAYOUT_FRONTEND_INTERNALS_SHORTENEDCHAIN_H
#define OBJCLAYOUT_FRONTEND_INTERNALS_SHORTENEDCHAIN_H

namespace clang {
class ObjCInterfaceDecl;
class TypeSourceInfo;
} // namespace clang

namespace objclayout {

class ShortenedChain {
public:
  /// Hides the ancestors above \p Class's superclass, if there are many and
  /// they have no say in which of its properties get ivars.
  explicit ShortenedChain(clang::ObjCInterfaceDecl &Class);
  ShortenedChain(const ShortenedChain &) = delete;
  ShortenedChain &operator=(const ShortenedChain &) = delete;
  ~ShortenedChain();

private:
  clang::ObjCInterfaceDecl *Cut = nullptr;
  clang::TypeSourceInfo *Hidden = nullptr;
};

} // namespace objclayout

#endif
